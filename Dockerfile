# Any image with Python 3.11 or later, and its venv module, will do as the base.
ARG BASE=python:3.11-slim

FROM ${BASE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
RUN python3 -m venv /opt/riskbot
WORKDIR /source
COPY requirements.txt .
RUN /opt/riskbot/bin/pip install --requirement requirements.txt
COPY pyproject.toml README.md ./
COPY engine engine
COPY bot bot
RUN /opt/riskbot/bin/pip install --constraint requirements.txt .
# Written afresh, so that the clone's umask and line endings do not matter.
COPY deploy/serve-or-wait.sh .
RUN tr -d '\r' < serve-or-wait.sh > /opt/riskbot/serve-or-wait.sh

FROM ${BASE}
RUN useradd --uid 10001 --home-dir /data --no-create-home --shell /usr/sbin/nologin riskbot \
    && install --directory --mode 700 --owner riskbot --group riskbot /data
COPY --from=build /opt/riskbot /opt/riskbot
ENV PATH=/opt/riskbot/bin:$PATH RISKBOT_DB=/data/riskbot.db MPLCONFIGDIR=/tmp/matplotlib
USER riskbot
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=1m --timeout=20s --start-period=30s CMD ["riskbot", "health"]
CMD ["riskbot", "serve"]
