import '../styles/app.css';
import { mount } from 'svelte';
import Manual from './Manual.svelte';

mount(Manual, { target: document.body });
