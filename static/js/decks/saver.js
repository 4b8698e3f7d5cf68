// Saves the deck builder's changes to the server, one request at a time and in order.
// Each change includes the count before it, so it is safe to send twice and never overwrites another tab's change.

const ANSWER_MS = 30000;
const RETRY_MS = 2000;

export class Saver {
  #unsent = new Map();
  #sent = new Map();
  #requests = [];
  #working = null;
  #refused = false;
  #name = null;

  /** `listener` has `rules()`, and is told of each `state`, `refusal` and `status`, and when the deck is `renamed`. */
  constructor(address, token, state, listener) {
    Object.assign(this, { address, token, state, listener });
  }

  count(card) {
    return (this.#unsent.get(card) ?? this.#sent.get(card))?.count ?? this.state.counts[card] ?? 0;
  }

  get busy() {
    return this.#working !== null;
  }

  /** Return the cards whose counts the server has yet to confirm. */
  get unconfirmed() {
    return new Set([...this.#sent.keys(), ...this.#unsent.keys()]);
  }

  setCounts(counts) {
    for (const [card, count] of counts) {
      const was = this.#unsent.get(card)?.was ?? this.count(card);
      this.#unsent.set(card, { card, was, count });
    }
    return this.settled();
  }

  /** Save a new name for the deck. `was` is the name that the player saw before typing this one. */
  rename(name, was) {
    this.#name = { name, was: this.#name?.was ?? was };
    return this.settled();
  }

  /** Post to one of the builder's addresses, or with no fields just fetch the deck again. */
  request(path, fields) {
    this.#requests.push({ path, fields });
    return this.settled();
  }

  settled() {
    this.#working ??= this.#sendQueue().finally(() => {
      this.#working = null;
      this.listener.status(this.#refused ? "refused" : "saved");
    });
    return this.#working;
  }

  async #sendQueue() {
    while (this.#unsent.size || this.#name || this.#requests.length) {
      if (this.#unsent.size) {
        await this.#saveCounts();
      } else if (this.#name) {
        await this.#saveName();
      } else {
        const { path, fields } = this.#requests.shift();
        this.#handleReply(await this.#callServer(path, fields));
      }
    }
  }

  async #saveCounts() {
    [this.#sent, this.#unsent] = [this.#unsent, new Map()];
    const changes = [...this.#sent.values()];
    const reply = await this.#callServer("cards/", { changes: JSON.stringify(changes) });
    this.#sent = new Map();
    if (reply.error?.code === "stale_deck") {
      // The whole batch was refused, but only the cards that the other tab touched need be given up.
      for (const change of changes) {
        if ((reply.state.counts[change.card] ?? 0) === change.was) {
          this.#unsent.set(change.card, { ...change, count: this.#unsent.get(change.card)?.count ?? change.count });
        }
      }
    }
    this.#handleReply(reply);
  }

  async #saveName() {
    const sent = this.#name;
    this.#name = null;
    const reply = await this.#callServer("name/", sent);
    if (!reply.error) {
      if (this.#name) this.#name.was = reply.state.name;
      this.listener.renamed(reply.state.name);
    }
    this.#handleReply(reply);
  }

  #handleReply({ state, error }) {
    this.state = state ?? this.state;
    this.listener.state(this.state);
    if (error) this.listener.refusal(error);
  }

  async #callServer(path, fields) {
    const address = `${this.address}${path}?${new URLSearchParams({ rules: this.listener.rules() })}`;
    const post = fields && {
      method: "POST",
      body: new URLSearchParams(fields),
      headers: { "X-CSRFToken": this.token },
    };
    if (!post) return this.#fetchWithRetries(address);
    this.listener.status("saving");
    const reply = await this.#fetchWithRetries(address, post);
    this.#refused = Boolean(reply.error);
    return reply;
  }

  async #fetchWithRetries(address, post) {
    for (;;) {
      try {
        const response = await fetch(address, { ...post, signal: AbortSignal.timeout(ANSWER_MS) });
        if (response.headers.get("Content-Type") === "application/json") return await response.json();
        if (response.status < 500) return { error: { detail: say("reload") } };
      } catch {
        // The connection is down. The change waits here until it is back.
      }
      if (!post) return {};
      this.listener.status("offline");
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}
