"""HTTP/1.1 between a socket and the WSGI application, on httptools (llhttp).

Gunicorn's own handling is in Python, and took a third of an order's time.
"""
