# The two example tools. docs/tools.md walks through them.
actions:
  - name: restart_service
    title: 重启服务
    description: Restart one of the team's services.
    triggers: [重启服务, 重启, restart]
    url: http://127.0.0.1:9090/
    secret: ${RESTART_SECRET}
    risk: high
    roles: [developer, admin]
    projects: [1]
    idempotent: true # it keeps each Idempotency-Key
    schema:
      type: object
      required: [service]
      additionalProperties: false
      properties:
        service: {type: string, title: 服务, enum: [billing, gateway, search]}

mcp_servers:
  - name: notes
    command: [go, run, ./examples/notes]
    env: {NOTES_DIR: ./data/notes}
    tools:
      read_note: {risk: read, triggers: [读笔记, read note]}
      append_note: {risk: medium, title: 追加笔记}
