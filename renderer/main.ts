import './styles/app.css';
import { mount } from 'svelte';
import App from './App.svelte';
import { loadFonts } from './charts/theme';
import { obey } from './state/commands';
import { start } from './state/start.svelte';

start();
window.sepal.onCommand(obey);
await loadFonts();
mount(App, { target: document.body });
