FROM python:3.14-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
ENV UV_PROJECT_ENVIRONMENT=/opt/pitbook UV_COMPILE_BYTECODE=1
RUN uv sync --locked --no-default-groups --no-editable

FROM python:3.14-slim
RUN useradd --uid 10001 pitbook && install -d -o pitbook -m 700 /data /checkpoints
COPY --from=build /opt/pitbook /opt/pitbook
ENV PATH=/opt/pitbook/bin:$PATH PITBOOK_DATA_DIR=/data PITBOOK_CHECKPOINT_DIR=/checkpoints
USER pitbook
WORKDIR /data
EXPOSE 8000
CMD ["pitbook", "serve", "--host", "0.0.0.0"]
