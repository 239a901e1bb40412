"""A proxy that ends TLS, and gives each new connection to the next replica."""

import asyncio
import ssl
import subprocess
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from itertools import cycle
from threading import Thread


def _certified(folder):
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1"]
    subprocess.run([*request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


async def _pipe(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65_536):
            writer.write(data)
    writer.close()


@contextmanager
def tls_proxy(folder, *urls):
    ports = cycle(int(url.rpartition(":")[2]) for url in urls)

    async def forward(reader, writer):
        back, onward = await asyncio.open_connection("127.0.0.1", next(ports))
        with suppress(asyncio.CancelledError):
            await asyncio.gather(_pipe(reader, onward), _pipe(back, writer))

    async def serve():
        # Not `async with`, which would wait for the browser to hang up.
        with closing(await asyncio.start_server(forward, "127.0.0.1", 0, ssl=_certified(folder))) as server:
            stop = asyncio.Event()
            ready.set_result((server.sockets[0].getsockname()[1], asyncio.get_running_loop(), stop))
            await stop.wait()

    ready = Future()
    thread = Thread(target=lambda: asyncio.run(serve()), daemon=True)
    thread.start()
    port, loop, stop = ready.result(60)
    try:
        yield f"https://127.0.0.1:{port}"
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join(60)
