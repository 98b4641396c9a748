"""The log as files, and the offline check of them. docs/verification.md gives the format."""

FORMAT = "riskbot-log"
VERSION = 4
