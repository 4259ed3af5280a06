import type { BladeApi, FolderApi } from 'tweakpane';

const STYLE = 'margin:0 8px;line-height:1.4;overflow-wrap:anywhere';

/** A few lines of text, which Tweakpane lacks. It takes no room while it is empty. */
export class Note {
  private readonly text = document.createElement('div');
  private readonly blade: BladeApi;

  constructor(folder: Pick<FolderApi, 'addBlade'>, label: string) {
    this.text.style.cssText = STYLE;
    this.text.setAttribute('role', 'note');
    this.text.setAttribute('aria-label', label);
    // A blade keeps the note's place among the others.
    this.blade = folder.addBlade({ view: 'separator', hidden: true });
    this.blade.element.replaceChildren(this.text);
  }

  show(message: string, isProblem: boolean = false): void {
    // Setting the same text again would undo a selection that someone is about to copy.
    if (this.text.textContent !== message) this.text.textContent = message;
    this.text.style.color = isProblem ? '#ffb86b' : 'var(--lbl-fg)';
    this.blade.hidden = message === '';
  }
}
