// The OpenAPI document needs a token like any other route, so it is fetched here and not by Swagger UI.
const form = document.getElementById("sign-in");

async function show(token) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch("/api/v1/openapi.json", { headers });
  const body = await response.json();
  form.hidden = response.ok;
  if (!response.ok) {
    document.getElementById("refusal").textContent = token ? body.detail : "";
    return;
  }
  const reference = SwaggerUIBundle({
    dom_id: "#reference",
    spec: body,
    validatorUrl: null,
    onComplete: () => token && reference.preauthorizeApiKey("bearer", token),
  });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  show(form.elements.token.value);
});
show("");
