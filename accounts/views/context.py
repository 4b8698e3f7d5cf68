from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.lookup import viewer


def notifications(request: HttpRequest) -> dict[str, object]:
    def unread() -> int:
        user = viewer(request)
        return user.notifications.filter(read=False).count() if user else 0

    return {"unread_notifications": SimpleLazyObject(unread)}
