// One finger that moves up or down scrolls the page, even on a map or a board. Two fingers belong to the picture.
export function keepTwoFingers(element, selector) {
  const keep = (event) => event.touches.length > 1 && event.cancelable && event.target.closest(selector) && event.preventDefault();
  element.addEventListener("touchmove", keep, { passive: false });
}
