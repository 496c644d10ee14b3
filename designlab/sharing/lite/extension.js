// What the site adds to JupyterLab's page.
{
  // The page's half of the stop button. stop_kernel.js explains it.
  const stopButton = {
    id: "designlab:stop-button",
    autoStart: true,
    activate(app) {
      const addresses = new Map();
      const channel = new BroadcastChannel("designlab-stop");
      channel.onmessage = ({ data }) => addresses.set(data.session, data.address);
      app.commands.commandExecuted.connect((_, { id }) => {
        if (!id.endsWith(":interrupt-kernel")) return;
        const kernel = app.shell.currentWidget?.sessionContext?.session?.kernel;
        const address = addresses.get(kernel?.clientId);
        if (address) URL.revokeObjectURL(address);
      });
    },
  };

  // A saved workspace would open it beside a linked notebook too, and start a second kernel.
  const isLinked = new URLSearchParams(location.search).has("path");
  const firstNotebook = {
    id: "designlab:first-notebook",
    autoStart: true,
    activate(app) {
      app.restored.then(() => {
        if (isLinked || [...app.shell.widgets("main")].some((widget) => widget.context)) return;
        const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
        app.commands.execute("docmanager:open", config.designlabFirstNotebook);
      });
    },
  };

  // All that JupyterLab asks of a prebuilt extension, so this one needs no bundler.
  (window._JUPYTERLAB ??= {}).designlab = {
    init() {},
    get: async () => () => ({ __esModule: true, default: [stopButton, firstNotebook] }),
  };
}
