import './styles/app.css';
import { mount } from 'svelte';
import { commandSchema } from '@shared/calls';
import App from './App.svelte';
import { loadFonts } from './charts/theme';
import { obey } from './state/commands';
import { start } from './state/start.svelte';

start();
window.sepal.onCommand((command) => obey(commandSchema.parse(command)));
await loadFonts();
mount(App, { target: document.body });
