// The game is in the process that served this page.
export async function start() {
  return { returning: false, ask: async (input) => (await fetch("ask", { method: "POST", body: input })).text() };
}
