import './styles/print.css';
import { flushSync, mount } from 'svelte';
import { loadFonts } from './charts/theme';
import ReportDocument from './report/ReportDocument.svelte';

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
await window.sepal.call('printReady');
