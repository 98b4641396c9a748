# docs/hosting.md explains how to use this.
name: riskbot

services:
  bot:
    build: .
    env_file: .env
    environment:
      RISKBOT_DB: /data/riskbot.db # on the volume, whatever .env says
    volumes:
      - log:/data
    # Back after a crash or a reboot. After exit status 78 the script waits for a person instead.
    command: ["sh", "/opt/riskbot/serve-or-wait.sh"]
    restart: unless-stopped
    stop_grace_period: 30s
    mem_limit: 450m
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options: { max-size: 10m, max-file: "3" }

volumes:
  log:
