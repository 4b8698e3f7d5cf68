from django.urls import path

from registry.mine import overview

urlpatterns = [path("", overview.mine, name="mine")]
