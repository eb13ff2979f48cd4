if (location.hash === '#headless') {
  (await import('./exchange/headless')).startHeadless();
} else {
  await (await import('./ui/start')).startApp();
}

export {};
