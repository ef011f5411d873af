import './styles/print.css';
import { flushSync, mount } from 'svelte';
import { attempt } from '@shared/core/problem';
import { checkedBridge } from './bridge';
import { loadFonts } from './charts/theme';
import ReportDocument from './report/ReportDocument.svelte';

async function draw(): Promise<void> {
  const [snapshot, version] = await Promise.all([
    window.sepal.call('printJob'),
    window.sepal.call('version'),
    loadFonts(),
  ]);
  document.title = snapshot.options.title;
  mount(ReportDocument, { target: document.body, props: { snapshot, options: snapshot.options, version } });
  flushSync();
  // Laying out starts the load of any further script that the text needs, such as Greek.
  document.body.getBoundingClientRect();
  await document.fonts.ready;
}

window.sepal = checkedBridge(window.preload);
const drawn = await attempt(draw);
await window.sepal.call('printReady', drawn.ok ? null : drawn.problem);
