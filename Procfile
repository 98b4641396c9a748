worker: sh -c ': "${RISKBOT_DB:?set it to a file on a persistent volume, or every restart will lose the log and each running game}"; exec python -m bot serve'
