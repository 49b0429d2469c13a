// Talking to the gateway. The token lives as long as the tab.

export const token = {
  get: () => sessionStorage.getItem("token"),
  set: (value) => sessionStorage.setItem("token", value),
  clear: () => sessionStorage.removeItem("token"),
};

export class SignedOut extends Error {}

/** A query string of those of `values` that are set. */
export function query(values) {
  const text = new URLSearchParams(Object.entries(values).filter(([, value]) => value)).toString();
  return text && `?${text}`;
}

/** Gets `path`, or posts `body` to it. */
export async function api(path, { body, signal } = {}) {
  const response = await fetch(`v1/${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${token.get()}` },
    body: body && JSON.stringify(body),
    signal,
  });
  const answer = await response.json();
  if (response.status === 401) throw new SignedOut();
  if (!response.ok) throw new Error(answer.error.message);
  return answer;
}
