openapi: 3.1.0
info:
  title: Gatewright
  description: A firewall for LLM applications and agents.
  license: {name: Apache-2.0, identifier: Apache-2.0}
security: [{}, {client: []}, {clientHeader: []}]

components:
  securitySchemes:
    client: {type: http, scheme: bearer, description: "The provider's key, or one of the gateway's."}
    clientHeader: {type: apiKey, in: header, name: x-gatewright-key, description: "One of the gateway's keys, beside the provider's."}
    admin: {type: http, scheme: bearer, description: The admin token.}
  requestBodies:
    Provider:
      description: As the provider takes it. Unknown fields are passed on.
      required: true
      content: {application/json: {schema: {type: object}}}
    Row:
      required: true
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {description: Comes back in the verdict.}
              role: {$ref: '#/components/schemas/Role'}
              text: {type: string}
              messages: {type: array, minItems: 1, items: {type: object}, description: OpenAI chat messages.}
            oneOf: [{required: [text]}, {required: [messages]}]
  responses:
    Error:
      description: The gateway's error, or the upstream's as it came.
      content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}
    Guarded:
      description: The provider's answer after the gate, or a refusal in the protocol's own terms.
      headers:
        x-gatewright-request-id: {schema: {type: string}, description: The id of its record.}
        x-gatewright-action: {schema: {$ref: '#/components/schemas/Action'}, description: Where it is known before the first byte.}
      content: {application/json: {schema: {type: object}}, text/event-stream: {schema: {type: string}}}
    Passed:
      description: The provider's answer.
      content: {application/json: {schema: {type: object}}}
    Verdict:
      description: The verdict, with the row's `id`.
      content: {application/json: {schema: {$ref: '#/components/schemas/Verdict'}}}
  schemas:
    Error:
      type: object
      required: [error]
      properties:
        error: {type: object, required: [message], properties: {message: {type: string}, code: {type: [string, 'null']}}}

paths:
  /v1/chat/completions:
    post:
      summary: OpenAI Chat Completions, guarded
      requestBody: &provider {$ref: '#/components/requestBodies/Provider'}
      responses: &guarded {'200': {$ref: '#/components/responses/Guarded'}, default: &error {$ref: '#/components/responses/Error'}}
  /v1/responses:
    post: {summary: 'OpenAI Responses, guarded', requestBody: *provider, responses: *guarded}
  /v1/messages:
    post: {summary: 'Anthropic Messages, guarded', requestBody: *provider, responses: *guarded}
  /v1/embeddings:
    post:
      summary: OpenAI embeddings, masked
      requestBody: *provider
      responses: &passed {'200': {$ref: '#/components/responses/Passed'}, default: *error}
  /v1/messages/count_tokens:
    post: {summary: "Anthropic's count of tokens, masked", requestBody: *provider, responses: *passed}
  /v1/responses/input_tokens:
    post: {summary: "OpenAI's count of tokens, masked", requestBody: *provider, responses: *passed}
  /v1/models:
    get: {summary: "The provider's models", responses: *passed}
  /v1/models/{model}:
    get:
      summary: One of them
      parameters: [{name: model, in: path, required: true, schema: {type: string}}]
      responses: *passed
  /v1/scan:
    post:
      summary: Judge a text or a conversation, without recording it
      requestBody: &row {$ref: '#/components/requestBodies/Row'}
      responses: &verdict {'200': {$ref: '#/components/responses/Verdict'}, default: *error}
  /beta/litellm_basic_guardrail_api:
    post:
      summary: LiteLLM's generic guardrail API
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [input_type], properties: {input_type: {enum: [request, response]}}}
      responses:
        '200':
          description: What LiteLLM is to do.
          content:
            application/json:
              schema: {type: object, required: [action], properties: {action: {enum: [NONE, BLOCKED, GUARDRAIL_INTERVENED]}}}
        default: *error
  /v1/traces:
    post:
      summary: Take traces by OTLP, scan them and store the reports
      requestBody:
        required: true
        content: {application/json: {schema: {type: object}}, application/x-protobuf: {}}
      responses: {'200': {description: They are stored.}, default: *error}
  /v1/reviews:
    get:
      summary: The newest thousand items that wait for a decision
      security: &admin [{admin: []}]
      parameters: [{name: all, in: query, schema: {type: boolean}, description: 'Also those that are decided, used or expired.'}]
      responses:
        '200':
          description: The items, oldest first.
          content:
            application/json:
              schema: {type: object, properties: {data: {type: array, items: {$ref: '#/components/schemas/Review'}}}}
        default: *error
  /v1/reviews/{id}/{decision}:
    post:
      summary: Decide an item
      security: *admin
      parameters:
        - &id {name: id, in: path, required: true, schema: {type: string}}
        - {name: decision, in: path, required: true, schema: {enum: [approve, deny]}}
      responses:
        '200': {description: The item., content: {application/json: {schema: {$ref: '#/components/schemas/Review'}}}}
        default: *error
  /v1/admin/policies:
    get:
      summary: The policies in use
      security: *admin
      responses:
        '200': {description: 'In `data`, each `name` and `mode`, and whether it is the `default`.', content: &object {application/json: {schema: {type: object}}}}
        default: *error
  /v1/admin/overview:
    get:
      summary: Counts of actions and rules, and latency
      security: *admin
      parameters: [{name: range, in: query, schema: {enum: [hour, day, week, month], default: day}}]
      responses:
        '200': {description: 'The `steps` of the range, their `total`, and the `rules`.', content: *object}
        default: *error
  /v1/admin/records:
    get:
      summary: Search the log, newest first
      security: *admin
      parameters:
        - {name: text, in: query, schema: {type: string}}
        - {name: action, in: query, schema: {$ref: '#/components/schemas/Action'}}
        - {name: rule, in: query, schema: {type: string}, description: As `scanner/rule`.}
        - {name: before, in: query, schema: {type: integer}, description: The `next` of the page before.}
      responses:
        '200': {description: 'Up to 50 summaries in `data`. Until `next` is null there may be more, even after an empty page.', content: *object}
        default: *error
  /v1/admin/records/{id}:
    get:
      summary: One record
      security: *admin
      parameters: [*id]
      responses:
        '200': {description: The record., content: {application/json: {schema: {$ref: '#/components/schemas/Record'}}}}
        default: *error
  /v1/admin/traces:
    get:
      summary: The stored traces, newest first
      security: *admin
      parameters:
        - {name: verdict, in: query, schema: {enum: [vulnerable, no breach, not scannable, incomplete]}}
        - {name: before, in: query, schema: {type: string}, description: The last `id` of the page before.}
      responses: {'200': {description: Up to 50 summaries in `data`., content: *object}, default: *error}
  /v1/admin/traces/{id}:
    get:
      summary: The report on one trace, with its tree
      security: *admin
      parameters: [*id]
      responses: {'200': {description: The report., content: *object}, default: *error}
  /v1/admin/scan:
    post:
      summary: Like /v1/scan, under any policy in use
      security: *admin
      parameters: [{name: policy, in: query, schema: {type: string}}]
      requestBody: *row
      responses: *verdict
  /healthz:
    get:
      summary: Whether the audit log can be written
      security: []
      responses: {'200': {description: It can., content: *object}, default: *error}
  /metrics:
    get:
      summary: Metrics for Prometheus
      security: []
      responses: {'200': {description: The metrics., content: {application/openmetrics-text: {schema: {type: string}}}}}
