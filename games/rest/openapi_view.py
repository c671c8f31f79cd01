"""The OpenAPI schema."""

from typing import Any, ClassVar

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiYamlRenderer, OpenApiYamlRenderer2
from drf_spectacular.views import SpectacularAPIView
from rest_framework.renderers import JSONRenderer


class Generator(SchemaGenerator):
    made: ClassVar[dict[str, Any]] = {}

    def get_schema(self, request: Any = None, public: bool = False) -> Any:
        """It is the same for every reader, and slow to make."""
        if not self.made:
            self.made.update(super().get_schema(None, public=True))  # type: ignore[no-untyped-call]
        return self.made


class SchemaView(SpectacularAPIView):
    """JSON like the rest of the API, unless the reader asks for YAML."""

    generator_class = Generator
    renderer_classes = [JSONRenderer, OpenApiJsonRenderer, OpenApiYamlRenderer, OpenApiYamlRenderer2]  # noqa: RUF012
