// Holds the tab's one stream of server-sent events, and says so when it is lost. docs/developing/push.md has the
// protocol.
//
// The stream is the one that the page names in [data-stream], or else the bell's. That address says what the page
// already has, so opening it again is all that it takes to catch up. Other scripts hear of it through
//   stream:table    regions of a table, with the HTML as its detail;
//   stream:reload   the page is about to load again, unless this is prevented. Its detail may be "logged-out";
// and send "stream:soon" when they expect a change. An element with [data-stream] and hx-trigger="refresh" is
// refreshed when it changes, at most once in data-pause-seconds.

(() => {
  const ANSWER_MS = 5000;
  const HEARTBEAT_GRACE_MS = 4000;
  const RETRY_MS = [100, 1000, 2000, 4000];
  const POLLS_AFTER_ACTING_MS = [120, 250];
  const HIDDEN_POLL_MS = 3000;
  // Somebody who is only passing through a page has no use for a live bell.
  const BELL_DELAY_MS = 3000;

  const live = () => document.querySelector("[data-stream]");
  const bell = document.querySelector("[data-bell-stream]");
  const banner = document.getElementById("offline");
  let source = null;
  let timer = null;
  let failures = 0;
  let earlyPolls = [];
  let isPolling = false;
  let isFinished = false;
  let isStale = false;
  let refreshFailed = false;
  let refreshTimer = null;

  function address() {
    const path = live()?.dataset.stream ?? bell?.dataset.bellStream;
    if (!path) return null;
    const url = new URL(path, location);
    url.searchParams.set("viewer", bell?.dataset.viewer ?? "");
    if (bell) url.searchParams.set("unread", bell.querySelector("[data-unread]").textContent);
    return url;
  }

  function after(milliseconds, action) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  function close() {
    clearTimeout(timer);
    source?.close();
    source = null;
  }

  function showBanner(isLost) {
    banner.hidden = !(live() && (isLost || refreshFailed));
  }

  function onAnswer() {
    failures = 0;
    showBanner(false);
  }

  // A stream may end for a harmless reason, so the first retry is silent. Silence has already cost seconds.
  function retry({ wasSilent }) {
    close();
    showBanner(wasSilent || failures > 0);
    // The spread keeps a hall of phones from all coming back in the same instant.
    after(RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)] * (0.5 + Math.random()), open);
  }

  const expectWithin = (milliseconds) => after(milliseconds, () => retry({ wasSilent: true }));

  const handlers = {
    alive({ data: seconds }) {
      isPolling = false;
      onAnswer();
      expectWithin(seconds * 1000 + HEARTBEAT_GRACE_MS);
    },
    poll({ data: seconds }) {
      isPolling = true;
      close();
      onAnswer();
      after(document.hidden ? HIDDEN_POLL_MS : (earlyPolls.shift() ?? seconds * 1000), open);
    },
    table({ data }) {
      document.dispatchEvent(new CustomEvent("stream:table", { detail: data }));
      if (!live()) open();
    },
    changed() {
      isStale = true;
      if (!refreshTimer) refresh();
    },
    unread({ data }) {
      const count = bell.querySelector("[data-unread]");
      count.textContent = data;
      count.parentElement.hidden = data === "0";
    },
    reload({ data: detail }) {
      isFinished = true;
      close();
      const warning = new CustomEvent("stream:reload", { detail, cancelable: true });
      if (live() && document.dispatchEvent(warning)) location.reload();
    },
    error: () => retry({ wasSilent: false }),
  };

  // A browser allows a site six connections, so only a tab that can be seen holds one. A hidden table polls instead,
  // so that its title can still say whose move it is.
  function open() {
    close();
    const url = address();
    if (!url || isFinished || (document.hidden && !live()?.matches("[data-polls-when-hidden]"))) return;
    if (document.hidden) url.searchParams.set("hidden", "");
    source = new EventSource(url);
    for (const [name, handler] of Object.entries(handlers)) source.addEventListener(name, handler);
    expectWithin(ANSWER_MS);
  }

  function refresh() {
    refreshTimer = null;
    if (!isStale || !live()) return;
    refreshTimer = setTimeout(refresh, live().dataset.pauseSeconds * 1000);
    if (!document.hidden && !live().matches(".htmx-request")) htmx.trigger(live(), "refresh");
  }

  document.addEventListener("htmx:beforeSend", ({ target }) => {
    if (target === live()) isStale = false;
  });

  document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig, xhr } }) => {
    if (requestConfig.triggeringEvent?.type !== "refresh") return;
    if ([403, 404].includes(xhr.status)) return handlers.reload({});
    // If the element that asked is still there, then its news was lost or held back, and it must ask again.
    if (requestConfig.elt.isConnected) handlers.changed();
    refreshFailed = xhr.status !== 200;
    showBanner(failures > 1);
  });

  document.addEventListener("stream:soon", () => {
    if (source && !isPolling) return;
    earlyPolls = [...POLLS_AFTER_ACTING_MS];
    if (!source) after(earlyPolls.shift(), open);
  });

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  // A stream that the browser cuts as the page is left has not been lost.
  addEventListener("pagehide", close);
  addEventListener("pageshow", ({ persisted }) => persisted && open());
  document.addEventListener("DOMContentLoaded", () => (live() ? open() : after(BELL_DELAY_MS, open)));
})();
