# The image for the plugin and the operator. It has no torch: training images are the users' own.
FROM python:3.12-slim
COPY pyproject.toml README.md LICENSE /source/
COPY src /source/src
RUN pip install --no-cache-dir /source && rm -r /source
USER 8737
ENTRYPOINT ["torchstep"]
