// The game runs in this page. Its ticket is kept by the browser, so that a reload returns to the seat.
export async function start() {
  // The fragment names the match, and changing only that loads no page.
  addEventListener("hashchange", () => location.reload());
  const go = await load().catch(() => {
    throw new Error("The host's game could not be fetched. Reload the page to try again.");
  });
  const ticket = withStorage(() => localStorage.getItem(location.hash)) ?? "";
  const ask = await new Promise((ready, reject) => {
    globalThis.cubes = {
      link: location.href,
      ticket,
      ready,
      keep: (ticket) => withStorage(() => localStorage.setItem(location.hash, ticket)),
      fail(why) {
        console.log(why);
        reject(new Error("The link is damaged or cut short. Ask the host for the whole of it."));
      },
    };
    go();
  });
  return { returning: ticket !== "", ask: (input) => new Promise((resolve) => ask(input, resolve)) };
}

async function load() {
  await import("./wasm_exec.js");
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(fetch("guest.wasm"), go.importObject);
  return () => go.run(instance);
}

// A browser may forbid storage. The game works without, but for a reload.
function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
