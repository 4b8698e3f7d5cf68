from django.urls import URLPattern

app_name = "bouts"
urlpatterns: list[URLPattern] = []
