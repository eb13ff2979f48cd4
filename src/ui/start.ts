import '@fontsource-variable/inter/wght.css';
import { mount } from 'svelte';
import { loadSettings } from '../storage/settings';
import App from './App.svelte';
import './theme.css';
import { Workspace } from './workspace.svelte';

export async function startApp(): Promise<void> {
  const workspace = new Workspace(await loadSettings());
  mount(App, { target: document.body, props: { workspace } });
  // Fetched while the user is still choosing a file.
  void import('../viewer/imageViewport');
}
