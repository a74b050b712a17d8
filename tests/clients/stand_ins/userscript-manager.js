// What a userscript manager grants. A tab's sessionStorage stands for the script's own storage.

Object.assign(window, {
  unsafeWindow: window,
  GM_getValue: (key, otherwise) => JSON.parse(sessionStorage.getItem(key)) ?? otherwise,
  GM_setValue: (key, value) => sessionStorage.setItem(key, JSON.stringify(value)),
  GM_registerMenuCommand: () => {},
  GM_xmlhttpRequest({ method, url, headers, data, onload, onerror }) {
    window.requestsMade = (window.requestsMade ?? 0) + 1;
    const loaded = async (response) =>
      onload({
        status: response.status,
        response: await response.json(),
        responseHeaders: [...response.headers].map((pair) => pair.join(": ")).join("\r\n"),
      });
    fetch(url, { method, headers, body: data }).then(loaded, onerror);
  },
});
