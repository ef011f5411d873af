import { mount } from 'svelte';
import App from './App.svelte';
import { checkedBridge } from './bridge';
import { loadFonts } from './charts/theme';
import { keepFocus, steerMenu } from './shell/keyboard';
import { obey } from './state/commands';
import { start } from './state/start.svelte';
import './styles/app.css';

window.sepal = checkedBridge(window.preload);
start();
window.sepal.onCommand(obey);
window.addEventListener('keydown', steerMenu);
keepFocus();
await loadFonts();
mount(App, { target: document.body });
