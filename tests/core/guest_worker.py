"""A worker that loads a file, and then answers each message with the file's `answer`."""


def serve(host):
    module = host.load()
    while True:
        host.send(module.answer(host.receive()))
