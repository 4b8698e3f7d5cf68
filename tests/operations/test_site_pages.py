"""The privacy, terms and contact pages that an operator writes."""

from django.test import Client


def test_a_page_is_linked_from_the_footer_and_sign_up_only_while_it_has_text(administrator, api, client):
    def links():
        return [client.get(page).text.count('href="/terms/"') for page in ("/", "/accounts/signup/")]

    assert (links(), client.get("/terms/").status_code) == ([0, 0], 404)

    api(administrator).patch("/api/v1/site-pages/", {"terms": "Be kind."})

    assert (links(), "Be kind." in client.get("/terms/").text) == ([1, 2], True)
    assert api().get("/api/v1/site-pages/").json() == {"privacy": "", "terms": "Be kind.", "contact": ""}
    assert 'href="/privacy/"' not in client.get("/").text
    api(administrator).patch("/api/v1/site-pages/", {"terms": " "})
    assert links() == [0, 0]


def test_the_text_has_headings_paragraphs_and_links_but_no_markup_of_its_own(administrator, client):
    desk = Client()
    desk.force_login(administrator)

    desk.post(
        "/admin/site-pages/", {"contact": "# Post\r\n<b>1</b> Quay\r\nLeith\r\n\r\nOr desk@example.org"}
    )

    page = client.get("/contact/").text
    assert "<h2>Post</h2>" in page
    assert "<p>&lt;b&gt;1&lt;/b&gt; Quay<br>Leith</p>" in page
    assert '<p>Or <a href="mailto:desk@example.org">' in page
