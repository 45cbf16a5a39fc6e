"""Stands in for a mail server, on loopback. It keeps each message and forwards nothing."""

import email
import email.policy
import threading
from socketserver import StreamRequestHandler, TCPServer


class MockMail(TCPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.messages = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def about(self, word):
        return [message for message in self.messages if word in message["Subject"]]


class Handler(StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 mock\r\n")
        for command in self.rfile:
            if command.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                text = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.messages.append(email.message_from_bytes(text, policy=email.policy.default))
            self.wfile.write(b"250 ok\r\n")
