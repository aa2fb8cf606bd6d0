"""OpenRouter lists its models for any key or none, so the key is put to it separately."""

from calibtui.providers.http_provider import HttpProvider
from calibtui.providers.transport.rejection import RejectionError, raise_if_error


class KeyTestingOpenRouter(HttpProvider):
    async def _model_names(self) -> list[str]:
        try:
            await self._exchange.run("/key", None, raise_if_error)
        except RejectionError as rejection:
            # A gateway in front of OpenRouter may not have this route.
            if rejection.status != 404:
                raise
        return await super()._model_names()
