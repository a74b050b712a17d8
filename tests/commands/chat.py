"""Typing commands as one token."""


def command(client, text, status=200, key=None, **body):
    return client.post("/v1/commands", {"text": text, **body}, status, key=key)


def cards(reply, audience):
    return "\n".join(each["content"] for each in reply["messages"] if each["audience"] == audience)


def audiences(reply):
    return [each["audience"] for each in reply["messages"]]


def offers(reply):
    return [action["text"] for each in reply["messages"] for action in each["actions"]]
