const domNode = document.querySelector("#reference");
// No validator: the default one is another host's.
SwaggerUIBundle({ domNode, url: domNode.dataset.schema, validatorUrl: null });
