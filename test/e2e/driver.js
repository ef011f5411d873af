import { once } from 'node:events';
import { _electron } from '@playwright/test';
import { root } from '../../build/paths.js';

/** Starts the real app with its own profile, and gives the moves that tests and screenshots share. */
export async function launch(profile, { width = 1280, height = 720, args = [] } = {}) {
  const app = await _electron.launch({
    executablePath: process.env.SEPAL_ELECTRON,
    args: [
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      `--user-data-dir=${profile}`,
      root,
      ...args,
    ],
    colorScheme: null,
  });
  const child = app.process();
  const exited = once(child, 'exit');
  const page = await app.firstWindow();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  if (width)
    await app.evaluate(
      ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setSize(...size),
      [width, height],
    );
  await page.locator('main > div').waitFor();

  const menu = (id) =>
    app.evaluate(({ Menu }, item) => Menu.getApplicationMenu().getMenuItemById(item).click(), id);
  /** The system's file dialogs cannot be driven, so they are told what to answer. */
  const answerDialogs = (path) =>
    app.evaluate(({ dialog }, filePath) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [filePath] });
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, path);

  async function choose(button, item) {
    await page.getByRole('button', { name: button }).click();
    await page.locator(':popover-open').getByText(item, { exact: true }).click();
  }

  /** Answers the question about unsaved work, and counts how often it was asked. */
  const answerPrompts = (button) =>
    app.evaluate(({ dialog }, wanted) => {
      dialog.showMessageBox = async (_, { buttons }) => {
        globalThis.prompts = (globalThis.prompts ?? 0) + 1;
        return { response: buttons.indexOf(wanted) };
      };
    }, button);
  await answerPrompts('Don’t save');

  const enginePid = () =>
    app.evaluate(({ app }) => app.getAppMetrics().find(({ name }) => name === 'Sepal engine').pid);

  return {
    app,
    answerPrompts,
    page,
    errors,
    menu,
    answerDialogs,
    button: (name) => page.getByRole('button', { name, exact: typeof name === 'string' }),
    go: (screen) => page.getByRole('navigation').getByRole('button', { name: screen }).click(),
    tab: (name) => page.getByRole('radio', { name, exact: true }).check(),
    async selectModel(name) {
      const card = page.getByRole('group', { name: 'Models' }).getByTitle(name, { exact: true });
      const all = /^All \d+ models/;
      await card
        .or(page.getByRole('button', { name: all }))
        .first()
        .waitFor();
      await ((await card.isVisible()) ? card.click() : choose(all, name));
    },
    settled: () => page.locator('section[aria-label=Result][aria-busy=false]').waitFor({ timeout: 90_000 }),
    theme: (source) =>
      app.evaluate(({ nativeTheme }, value) => void (nativeTheme.themeSource = value), source),
    enginePid,
    /** The engine stands still for as long as `moves` take, as it seems to over a large file. */
    async whileEngineWaits(moves) {
      const pid = await enginePid();
      process.kill(pid, 'SIGSTOP');
      try {
        await moves();
      } finally {
        process.kill(pid, 'SIGCONT');
      }
    },
    prompts: () => app.evaluate(() => globalThis.prompts ?? 0),
    /** Asks the window to close, which it may refuse. */
    close: () => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close()),
    exited,
    compared: () =>
      page.locator('section[aria-label=Verdict][aria-busy=false]').waitFor({ timeout: 110_000 }),
    /** Closes the window, as a user does. */
    async quit() {
      await (await app.browserWindow(page)).evaluate((window) => window.close()).catch(() => {});
      await exited;
    },
    /** Ends the app as a crash would. */
    async kill() {
      child.kill('SIGKILL');
      await exited;
    },
    choose,
    addModel: (label) => choose('Add model', label),
    async open(path) {
      await answerDialogs(path);
      await menu('open');
    },
    /** Gradient ascent on two species of Iris, on the Models screen. */
    async openAscent() {
      for (const name of [/Watch logistic regression learn/, 'See the learning curve', 'End the tour'])
        await page.getByRole('button', { name }).click();
    },
    async type(label, text) {
      const box = page.getByRole('textbox', { name: label, exact: true });
      await box.fill(text);
      await box.press('Enter');
    },
    /** Ticks the report's other models and their diagnostics. */
    async addAppendix() {
      await page.getByRole('navigation').getByRole('button', { name: 'Report' }).click();
      for (const name of ['The other models', 'Diagnostics'])
        await page.getByRole('checkbox', { name }).check();
    },
    async exportPdf(path) {
      await answerDialogs(path);
      await page.getByRole('button', { name: 'Export PDF…' }).click();
      await page.getByText(/^Saved “.*\.pdf”/).waitFor({ timeout: 90_000 });
      await page.getByRole('button', { name: 'Dismiss' }).click();
    },
  };
}
