// A JupyterLab extension: the page's half of the stop button. stop_kernel.js explains it.
{
  const plugin = {
    id: "designlab-stop:plugin",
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
  // All that JupyterLab asks of a prebuilt extension, so this one needs no bundler.
  (window._JUPYTERLAB ??= {})["designlab-stop"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
}
