import './styles/app.css';
import { mount } from 'svelte';
import App from './App.svelte';
import { checkedBridge } from './bridge';
import { loadFonts } from './charts/theme';
import { obey } from './state/commands';
import { start } from './state/start.svelte';

window.sepal = checkedBridge(window.preload);
start();
window.sepal.onCommand(obey);
await loadFonts();
mount(App, { target: document.body });
