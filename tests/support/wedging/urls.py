"""The site's addresses, and a page that holds its thread for as long as the file `wedged` exists."""

from pathlib import Path

from django.http import HttpResponse
from django.urls import path

from ringside.urls import *  # noqa: F403
from ringside.urls import urlpatterns as real
from tests.support import wait_until


def wedge(request):
    wait_until(lambda: not Path("wedged").exists())
    return HttpResponse()


urlpatterns = [path("wedge/", wedge), *real]
