openapi: 3.0.3
info:
  title: larkgate
  version: "1"
  description: >-
    A person reads their own plans and messages and their projects' items, and an agent holds one role in one project. Either can propose.
    Nothing here confirms or approves a plan. What a caller may not see is answered as if it did not exist.
servers:
  - url: /api/v1
security:
  - bearer: []
paths:
  /openapi.yaml:
    get:
      operationId: describe
      summary: This document
      security: []
      responses:
        "200":
          description: The document.
          content:
            application/yaml:
              schema: {type: object}
  /plans:
    get:
      operationId: listPlans
      summary: The live plans that the caller asked for or is asked to confirm or approve
      responses:
        "200":
          description: The plans, oldest first.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [plans]
                properties:
                  plans: {type: array, items: {$ref: "#/components/schemas/Plan"}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /plans/{id}:
    get:
      operationId: getPlan
      summary: One plan, for its requester or an approver
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}, example: P-12}
      responses:
        "200":
          description: The plan.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Plan"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/NotText"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /plans/{id}/status:
    get:
      operationId: getPlanStatus
      summary: How a plan stands, who decided and why, and the results
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}, example: P-12}
        - name: wait_seconds
          in: query
          description: Unless the plan has ended, how long to wait for it to come to rest in another state.
          schema: {type: integer, minimum: 0, maximum: 25, default: 0}
      responses:
        "200":
          description: The plan, changed or not.
          content: &status
            application/json:
              schema: {$ref: "#/components/schemas/Status"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/NotText"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /operations:
    get:
      operationId: listOperations
      summary: What the caller can propose, the team's tools included
      responses:
        "200":
          description: The operations.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [operations]
                properties:
                  operations: {type: array, items: {$ref: "#/components/schemas/Operation"}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /proposals:
    post:
      operationId: propose
      summary: Draft a plan, for the token's person or, with an agent's token, for the project's admins to confirm
      parameters:
        - &key
          name: Idempotency-Key
          in: header
          required: true
          description: A repeat under the same key gets the same plan, as it stands by then. A refusal uses no key up.
          schema: {type: string, pattern: "^[!-~]{1,128}$"}
      requestBody:
        required: true
        description: Up to 64 KiB.
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Proposal"}
      responses: &proposed
        "200": {description: The plan., content: *status}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Refused"}
        "429": {$ref: "#/components/responses/TooManyOpen"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /approvals:
    post:
      operationId: requestApproval
      summary: Ask the project's admins to approve something that the caller will do itself
      parameters: [*key]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ApprovalRequest"}
      responses: *proposed
  /inbox:
    get:
      operationId: getInbox
      summary: The tasks and the messages that wait for the caller, and the setbacks of their own
      responses:
        "200":
          description: The lists, oldest first.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Inbox"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /projects:
    get:
      operationId: listProjects
      summary: The projects that the caller is a member of
      responses:
        "200":
          description: The projects, in order of ID.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [projects]
                properties:
                  projects: {type: array, items: {$ref: "#/components/schemas/Project"}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /projects/{id}:
    get:
      operationId: getProject
      summary: One project, with its members and milestones
      parameters:
        - {name: id, in: path, required: true, schema: {type: integer, format: int64}, example: 1}
      responses:
        "200":
          description: The project.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ProjectDetail"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/NotText"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /projects/{id}/milestones:
    get:
      operationId: listMilestones
      summary: A project's milestones, with their tasks counted
      parameters:
        - {name: id, in: path, required: true, schema: {type: integer, format: int64}, example: 1}
      responses:
        "200":
          description: The milestones, in order of their start.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [milestones]
                properties:
                  milestones: {type: array, items: {$ref: "#/components/schemas/Milestone"}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/NotText"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /projects/{id}/query:
    post:
      operationId: queryItems
      summary: A project's items that pass a query. It changes nothing
      parameters:
        - {name: id, in: path, required: true, schema: {type: integer, format: int64}, example: 1}
      requestBody:
        required: true
        description: Up to 64 KiB. An empty object lists the open tasks.
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Query"}
      responses:
        "200":
          description: One page, in order of ID unless the query sorts.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Result"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/NotText"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /items/{id}:
    get:
      operationId: getItem
      summary: One item, what refers to it, and a page of its history
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}, example: T-1}
        - {name: count, in: query, schema: {$ref: "#/components/schemas/Count"}}
        - {name: offset, in: query, schema: {$ref: "#/components/schemas/Offset"}}
      responses:
        "200":
          description: The item.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ItemDetail"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/NotText"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /items/{id}/ledger:
    get:
      operationId: getLedger
      summary: An item's role messages and every entry about them
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}, example: T-1}
      responses:
        "200":
          description: The ledger, oldest first.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Ledger"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/NotText"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /messages:
    post:
      operationId: post
      summary: An agent sends a message, or answers one
      parameters:
        - name: Idempotency-Key
          in: header
          required: true
          description: A repeat under the same key gets the first answer. A refusal uses no key up.
          schema: {type: string, pattern: "^[!-~]{1,128}$"}
      requestBody:
        required: true
        description: Up to 64 KiB.
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Post"}
      responses:
        "200":
          description: The message that was sent or answered.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Message"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /events:
    get:
      operationId: watch
      summary: Hints to fetch again
      responses:
        "200":
          description: A `changed` event at once, and one whenever something of the caller's changes. Events carry no data.
          content:
            text/event-stream:
              schema: {type: string}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "503": {$ref: "#/components/responses/Unavailable"}
components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: A person's token from `/token` in direct chat, or an agent's from `larkgate agent`.
  responses:
    Malformed:
      description: The body, a parameter or a header is malformed; the message says why.
      content: &error
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Unauthorized: {description: "The token is missing, unknown or expired.", content: *error}
    Forbidden: {description: The token may not do this., content: *error}
    NotFound: {description: "There is no such thing, for this caller.", content: *error}
    Conflict: {description: "The key was used for another request, or it is already so.", content: *error}
    Refused: {description: It cannot be done as asked; the message says why., content: *error}
    NotText: {description: "A value holds a NUL, or is not UTF-8.", content: *error}
    TooManyOpen: {description: Ten of the holder's proposals are waiting already., content: *error}
    Unavailable: {description: "Try again, with the same Idempotency-Key.", content: *error}
  schemas:
    Error:
      type: object
      additionalProperties: false
      required: [error]
      properties:
        error:
          type: object
          additionalProperties: false
          required: [code, message]
          properties:
            code: {type: string, example: not_found}
            message: {type: string}
    Plan:
      type: object
      additionalProperties: false
      required: [id, project_id, requester, approvers, state, revision, digest, headline, steps, decisions]
      properties:
        id: {type: string, example: P-12}
        project_id: {type: integer, format: int64, description: 0 for a plan that creates a project.}
        requester: {type: string}
        approvers: {type: array, items: {type: string}}
        state: {type: string, enum: &states [draft, awaiting_approval, running, partial, outcome_unknown, done, closed, cancelled, rejected, expired]}
        revision: {type: integer}
        digest: {type: string}
        headline: {type: string}
        deadline: {type: string, format: date-time}
        steps: {type: array, items: {$ref: "#/components/schemas/Step"}}
        decisions: {type: array, items: {$ref: "#/components/schemas/Decision"}}
    Status:
      type: object
      additionalProperties: false
      required: [plan, state, headline, decisions, steps]
      properties:
        plan: {type: string, example: P-12}
        state: {type: string, enum: *states}
        headline: {type: string}
        waiting_for: {type: array, items: {type: string}, description: Those who can decide on it now.}
        deadline: {type: string, format: date-time}
        decision: {$ref: "#/components/schemas/Decision"}
        decisions: {type: array, items: {$ref: "#/components/schemas/Decision"}, description: "Oldest first; `decision` is the last."}
        steps: {type: array, items: {$ref: "#/components/schemas/Step"}, description: "As they now stand, with any edit that a person made."}
    Operation:
      type: object
      additionalProperties: false
      required: [operation, about, risk, slots]
      properties:
        operation: {type: string, example: task.create}
        about: {type: string}
        risk: {type: string, enum: [low, medium, high], description: A step that grants or revokes admin is high.}
        slots: {type: object, description: The JSON Schema of its slots.}
    Proposal:
      type: object
      additionalProperties: false
      required: [project_id, steps, reason]
      properties:
        project_id: {type: integer, format: int64, description: 0 for project.create.}
        steps: {type: array, minItems: 1, maxItems: 8, items: {$ref: "#/components/schemas/ProposedStep"}}
        reason: {type: string, minLength: 1, maxLength: 500}
        client: &client {type: string, description: "With a person's token, what the program calls itself. The card shows 40 characters."}
    ProposedStep:
      type: object
      additionalProperties: false
      required: [operation]
      properties:
        operation: {type: string, example: task.update}
        slots: {type: object, description: As /operations gives them., example: {task: T-1, status: done}}
        target_from: {type: integer, description: "The number, from 1, of an earlier step that makes this one's item."}
    ApprovalRequest:
      type: object
      additionalProperties: false
      required: [project_id, title]
      properties:
        project_id: {type: integer, format: int64}
        title: {type: string, minLength: 1, maxLength: 200}
        details: {type: string, maxLength: 1000}
        client: *client
    Step:
      type: object
      additionalProperties: false
      required: [operation, slots, risk, state, headline]
      properties:
        operation: {type: string, example: task.create}
        slots: {$ref: "#/components/schemas/Slots"}
        risk: {type: string, enum: [low, medium, high]}
        state: {type: string, enum: [pending, awaiting_approval, ready, running, done, outcome_unknown, failed, skipped, cancelled]}
        headline: {type: string}
        result: {$ref: "#/components/schemas/Ref"}
        summary: {type: string, description: "The result in words. Of a team's tool, with the start of its answer."}
        failure: {type: string}
    Slots:
      type: object
      description: >-
        Values by the name of their field. `labels`, `depends_on` and `evidence` are lists, and any other is a text.
        In a step, `labels` and `depends_on` are the whole resulting list, and `-` empties a field.
      additionalProperties:
        oneOf: [{type: string}, {type: array, items: {type: string}}]
      example: {task: T-2, type: bug, labels: [backend], parent: R-1, depends_on: [T-1], milestone: Sprint 12, estimate: "3"}
    Ref:
      type: object
      additionalProperties: false
      required: [provenance, digest]
      properties:
        provenance: {type: string, example: "P-12#1"}
        type: {type: string}
        item: {type: string}
        digest: {type: string}
        sensitivity: {type: integer, format: int64, description: The project whose members may know of the result.}
    Decision:
      type: object
      additionalProperties: false
      required: [kind, revision, at]
      properties:
        kind: {type: string, enum: [confirm, cancel, edit, retry, close, undo, approve, reject, expire, erase, happened, not_happened]}
        by: {type: string}
        revision: {type: integer}
        reason: {type: string}
        self_approved: {type: boolean}
        at: {type: string, format: date-time}
    Interaction:
      type: string
      enum: [review_request, review_feedback, review_result, confirmation_request, confirmation_result, handoff,
        info_request, info_response, escalation, completion_notice, self_message, collaboration_request]
    Message:
      type: object
      additionalProperties: false
      required: [id, project_id, state, from, to, sent_at, item, from_role, to_role, interaction]
      properties:
        id: {type: string, example: M-3}
        project_id: {type: integer, format: int64}
        state: {type: string, enum: [scheduled, open, accepted, closed]}
        answers: {type: string, description: The message that this one replies to.}
        from: {type: string}
        to: {type: array, items: {type: string}}
        sent_at: {type: string, format: date-time}
        entry_point: {type: string}
        item: {type: string}
        from_role: {type: string}
        to_role: {type: string}
        interaction: {$ref: "#/components/schemas/Interaction"}
        summary: {type: string}
        background: {type: string}
        evidence: {type: array, items: {type: string}}
        expected_action: {type: string}
        how_to_check: {type: string}
        blockers: {type: string}
        how_to_reply: {type: string}
    Post:
      type: object
      additionalProperties: false
      description: A `send` names its item, interaction and parts. An `ack`, `blocker` or `note` names a message and has a text.
      required: [action]
      properties:
        action: {type: string, enum: [send, ack, blocker, note]}
        item: {type: string}
        interaction: {$ref: "#/components/schemas/Interaction"}
        to_role: {type: string}
        summary: {type: string}
        background: {type: string}
        evidence: {type: array, items: {type: string}}
        expected_action: {type: string}
        how_to_check: {type: string}
        blockers: {type: string}
        how_to_reply: {type: string}
        message: {type: string, example: M-3}
        text: {type: string}
    Entry:
      type: object
      additionalProperties: false
      required: [kind, at]
      properties:
        kind: {type: string, enum: [sent, delivered, undeliverable, ack, closed, reminded, escalated, blocker, note, refused, halted]}
        message: {type: string}
        by: {type: string}
        text: {type: string}
        at: {type: string, format: date-time}
    Inbox:
      type: object
      additionalProperties: false
      required: [tasks, tasks_total, messages, setbacks]
      properties:
        tasks: {type: array, items: {$ref: "#/components/schemas/Item"}, description: The first 200 open tasks that are assigned to the caller.}
        tasks_total: {type: integer}
        messages: {type: array, items: {$ref: "#/components/schemas/Message"}}
        setbacks: {type: array, items: {$ref: "#/components/schemas/Entry"}}
    Ledger:
      type: object
      additionalProperties: false
      required: [messages, entries]
      properties:
        messages: {type: array, items: {$ref: "#/components/schemas/Message"}}
        entries: {type: array, items: {$ref: "#/components/schemas/Entry"}}
    Project:
      type: object
      additionalProperties: false
      required: [id, name]
      properties:
        id: {type: integer, format: int64}
        name: {type: string}
        summary: {type: string}
    ProjectDetail:
      type: object
      additionalProperties: false
      required: [id, name, members, milestones]
      properties:
        id: {type: integer, format: int64}
        name: {type: string}
        summary: {type: string}
        members: {type: array, items: {$ref: "#/components/schemas/Member"}}
        milestones: {type: array, items: {$ref: "#/components/schemas/Milestone"}}
    Member:
      type: object
      additionalProperties: false
      required: [id, name, roles]
      properties:
        id: {type: string}
        name: {type: string}
        roles: {type: array, items: {type: string}}
    Milestone:
      type: object
      additionalProperties: false
      required: [name, open, done, cancelled]
      properties:
        name: {type: string, example: Sprint 12}
        start: {type: string, format: date}
        due: {type: string, format: date}
        open: {$ref: "#/components/schemas/Work"}
        done: {$ref: "#/components/schemas/Work"}
        cancelled: {$ref: "#/components/schemas/Work"}
    Work:
      type: object
      additionalProperties: false
      required: [tasks, estimate, unestimated]
      properties:
        tasks: {type: integer}
        estimate: {type: number, description: The sum of their estimates.}
        unestimated: {type: integer, description: How many of them have none.}
    Kind: {type: string, enum: [task, requirement, signal_source]}
    Item:
      type: object
      additionalProperties: false
      description: An empty field is left out, as is a day that is not known.
      required: [id, project_id, kind, version, title]
      properties:
        id: {type: string, example: T-1}
        project_id: {type: integer, format: int64}
        kind: {$ref: "#/components/schemas/Kind"}
        version: {type: integer, format: int64}
        title: {type: string}
        type: {type: string, enum: [task, bug]}
        status: {type: string, enum: [todo, doing, blocked, done, cancelled]}
        assignee: {type: string, description: "Of a requirement, its owner."}
        due: {type: string, format: date}
        priority: {type: string, enum: [P0, P1, P2, P3]}
        note: {type: string, description: "Of a requirement, its description."}
        evidence: {type: array, items: {type: string}}
        review: {type: string, enum: [in_review, returned, passed, awaiting_confirmation, confirmed]}
        labels: {type: array, items: {type: string}}
        parent: {type: string, example: R-1}
        depends_on: {type: array, items: {type: string}}
        milestone: {type: string}
        estimate: {type: number}
        created: {type: string, format: date}
        updated: {type: string, format: date}
        completed: {type: string, format: date}
    ItemDetail:
      type: object
      additionalProperties: false
      required: [item, children, dependents, followers, history]
      properties:
        item: {$ref: "#/components/schemas/Item"}
        children: {type: array, items: {type: string}, description: The items whose parent it is.}
        dependents: {type: array, items: {type: string}, description: The items that depend on it.}
        followers: {type: array, items: {type: string}}
        history: {type: array, items: {$ref: "#/components/schemas/Change"}, description: The newest first.}
        next_offset: {type: integer, description: Left out on the history's last page.}
    Change:
      type: object
      additionalProperties: false
      description: "`old` and `new` hold the fields that changed. One that was or became empty is missing on that side."
      required: [kind, at]
      properties:
        kind: {type: string, enum: [made, imported, edited, removed, restored, commented]}
        at: {type: string, format: date-time}
        by: {type: string}
        via: {type: string, example: import, description: Set where the change did not come from the chat.}
        plan: {type: string, example: P-12}
        message: {type: string, example: M-3}
        old: {$ref: "#/components/schemas/Slots"}
        new: {$ref: "#/components/schemas/Slots"}
        comment: {type: string, description: Left out once its author's words have been erased.}
    Count: {type: integer, minimum: 1, maximum: 200, default: 50, description: The size of a page.}
    Offset: {type: integer, minimum: 0, maximum: 1000000, default: 0, description: How many entries to skip.}
    Query:
      type: object
      additionalProperties: false
      properties:
        topic: {type: string, enum: [list]}
        kind: {$ref: "#/components/schemas/Kind"}
        where:
          type: array
          items: {$ref: "#/components/schemas/Condition"}
          description: Each must hold. Up to 20 conditions in all, nested up to 3 deep.
        all: {type: boolean, description: "Without it, finished tasks are left out unless a condition asks about them."}
        sort:
          type: object
          additionalProperties: false
          required: [field]
          properties:
            field: {type: string, example: due}
            descending: {type: boolean}
        top: {type: integer, minimum: 0, description: Keeps only the first entries.}
        group: {type: string, example: assignee, description: Counts the result by this field's values.}
        count: {$ref: "#/components/schemas/Count"}
        offset: {$ref: "#/components/schemas/Offset"}
    Condition:
      type: object
      additionalProperties: false
      description: A test of one field, or else `any` or `all` of other conditions.
      properties:
        field: {type: string, example: milestone}
        test: {type: string, enum: [is, empty, contains, between, above, below, at_least, at_most, overdue]}
        values: {type: array, items: {type: string}}
        any: {type: array, items: {$ref: "#/components/schemas/Condition"}}
        all: {type: array, items: {$ref: "#/components/schemas/Condition"}}
        not: {type: boolean}
    Result:
      type: object
      additionalProperties: false
      required: [total, items, left_out_undated, left_out_finished]
      properties:
        total: {type: integer, description: Over all pages.}
        items: {type: array, items: {$ref: "#/components/schemas/Item"}}
        next_offset: {type: integer, description: Left out on the last page.}
        groups: {type: array, items: {$ref: "#/components/schemas/Group"}, description: "Over all pages, the largest first."}
        left_out_undated: {type: integer, description: How many were left out only because a day of theirs is not known.}
        left_out_finished: {type: integer, description: How many were left out only because they are done or cancelled.}
    Group:
      type: object
      additionalProperties: false
      required: [value, count]
      properties:
        value: {type: string, description: Empty for the items that have none.}
        count: {type: integer}
