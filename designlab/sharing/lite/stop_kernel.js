// Lets Jupyter's stop button interrupt a cell. This half runs in the kernel's worker.
//
// A busy worker hears no messages, and shared memory needs headers that GitHub Pages cannot send.
// But a worker can fetch without pausing. So it makes a blob's address and tries it a few times a
// second, and the page (extension.js) asks for a stop by revoking that address.
(shell, pyodide) => {
  const MILLISECONDS_BETWEEN_TRIES = 250;
  const SIGINT = 2;
  const channel = new BroadcastChannel("designlab-stop");
  const kernel = shell.kernel.copy(); // the arguments last only for this call
  let session, address, due;

  function listen() {
    if (address) URL.revokeObjectURL(address);
    address = URL.createObjectURL(new Blob(["go on"]));
    due = Date.now() + MILLISECONDS_BETWEEN_TRIES;
    channel.postMessage({ session, address });
  }

  function isRevoked() {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    try {
      request.send();
    } catch {
      return true;
    }
    return false;
  }

  // Python reads a signal's number from here as it runs, and then clears it.
  const signals = {
    get 0() {
      if (Date.now() < due) return 0;
      due = Date.now() + MILLISECONDS_BETWEEN_TRIES;
      if (!isRevoked()) return 0;
      listen();
      return SIGINT;
    },
    set 0(_) {},
  };

  shell.events.register("pre_run_cell", () => {
    session = kernel.get_parent().get("header").get("session");
    listen();
    pyodide.setInterruptBuffer(signals);
  });
  shell.events.register("post_run_cell", () => pyodide.setInterruptBuffer(undefined));
};
