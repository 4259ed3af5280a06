import { isLocal, type ProjectFiles } from './project-files.js';

/** Answers requests for local addresses from the project's files. Any other request is sent as usual. */
export function serveRequests(files: ProjectFiles): void {
  function answer(request: XMLHttpRequest, url: string): void {
    const found = files.read(url);
    const bytes = Uint8Array.from(found ?? []);
    const text = (): string => files.toText(bytes);
    const bodies: Record<string, () => unknown> = {
      arraybuffer: () => bytes.buffer,
      blob: () => new Blob([bytes]),
      json: () => (found ? JSON.parse(text()) : null),
    };
    Object.defineProperties(request, {
      readyState: { value: XMLHttpRequest.DONE },
      status: { value: found ? 200 : 404 },
      responseText: { get: text },
      response: { get: bodies[request.responseType] ?? text },
    });
    for (const type of ['readystatechange', 'load', 'loadend']) request.dispatchEvent(new ProgressEvent(type));
  }

  window.XMLHttpRequest = class extends window.XMLHttpRequest {
    #localURL: string | undefined;

    override open(method: string, url: string | URL, ...rest: unknown[]): void {
      this.#localURL = method.toUpperCase() === 'GET' && isLocal(String(url)) ? String(url) : undefined;
      Reflect.apply(super.open, this, [method, url, ...rest]);
    }

    override send(body?: Document | XMLHttpRequestBodyInit | null): void {
      const url = this.#localURL;
      if (url === undefined) super.send(body);
      else void Promise.resolve().then(() => answer(this, url));
    }
  };
}
