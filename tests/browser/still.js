// Animations end at once. Without a graphics card their frames cost more than the pages do.
{
  const sheet = new CSSStyleSheet()
  // The header's animation follows the scroll and not the clock, so it is part of the layout.
  sheet.replaceSync(`
    :not([data-testid="stHeader"]), ::before, ::after {
      animation-duration: 0s !important;
      animation-iteration-count: 1 !important;
      transition: none !important;
      caret-color: transparent !important;
    }`)
  document.adoptedStyleSheets.push(sheet)

  // Panels slide open by script.
  const animate = Element.prototype.animate
  Element.prototype.animate = function (frames, timing) {
    return animate.call(this, frames, { ...timing, duration: 0 })
  }
}
