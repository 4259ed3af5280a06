import type { FolderApi } from 'tweakpane';

export interface Row {
  readonly text: string;
  readonly detail: string;
  /** How far it is indented. */
  readonly depth?: number;
  readonly isSelected?: boolean;
  readonly choose?: () => void;
}

const MAX_INDENTS = 8;
const LIST_STYLE = 'max-height:150px;overflow:auto;margin:4px;color:var(--lbl-fg)';
const ROW_STYLE =
  'all:unset;box-sizing:border-box;display:flex;align-items:center;gap:8px;width:100%;min-height:var(--cnt-usz);padding:0 4px;border-radius:2px;white-space:nowrap';

/** A scrolling list of text, which Tweakpane lacks. Its elements are used again, so a refresh does not break a click. */
export class Rows {
  private readonly list = document.createElement('div');
  private rows: readonly Row[] = [];

  constructor(folder: Pick<FolderApi, 'addBlade'>, label: string) {
    this.list.style.cssText = LIST_STYLE;
    this.list.setAttribute('role', 'group');
    this.list.setAttribute('aria-label', label);
    // A blade keeps the list's place among the others.
    folder.addBlade({ view: 'separator' }).element.replaceChildren(this.list);
  }

  show(rows: readonly Row[]): void {
    const { list } = this;
    this.rows = rows;
    while (list.children.length > rows.length) list.lastChild?.remove();
    rows.forEach(({ text, detail, depth = 0, isSelected, choose }, index) => {
      const row = (list.children[index] as HTMLElement | undefined) ?? this.addRow(index);
      [text, detail].forEach(
        (value, cell) => row.children[cell].textContent !== value && (row.children[cell].textContent = value),
      );
      row.style.background = isSelected ? 'var(--in-bg-a)' : '';
      row.style.paddingLeft = `${4 + 12 * Math.min(depth, MAX_INDENTS)}px`;
      row.style.cursor = choose ? 'pointer' : '';
      row.tabIndex = choose ? 0 : -1;
    });
  }

  scrollToTop(): void {
    this.list.scrollTop = 0;
  }

  private addRow(index: number): HTMLElement {
    const row = this.list.appendChild(document.createElement('button'));
    row.style.cssText = ROW_STYLE;
    row.appendChild(document.createElement('span')).style.cssText =
      'color:var(--in-fg);overflow:hidden;text-overflow:ellipsis;flex:0 0 auto;max-width:70%';
    row.appendChild(document.createElement('span')).style.cssText =
      'margin-left:auto;overflow:hidden;text-overflow:ellipsis';
    // The press decides, since in a busy scene the row may show another entity by the release. A finger's press may
    // begin a scroll, so its choice waits for the click.
    let touched: Row | undefined;
    row.onpointerdown = ({ pointerType }): void => {
      touched = pointerType === 'touch' ? this.rows[index] : undefined;
      if (!touched) this.rows[index]?.choose?.();
    };
    row.onclick = ({ detail }): void => (detail === 0 ? this.rows[index] : touched)?.choose?.();
    return row;
  }
}
