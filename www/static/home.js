// A copy button on each listing. Pages without HTTPS have no clipboard.
for (const listing of navigator.clipboard ? document.querySelectorAll('.listing') : []) {
  const button = Object.assign(document.createElement('button'), { textContent: 'Copy', ariaLive: 'polite' });
  button.onclick = async () => {
    const copied = navigator.clipboard.writeText(`${listing.querySelector('pre')?.textContent}\n`);
    button.textContent = await copied.then(() => 'Copied', () => 'Not allowed');
  };
  button.onblur = () => (button.textContent = 'Copy');
  listing.querySelector('figcaption')?.append(button);
}
