"""Sign in, and look after one's own password and second factor."""

from base64 import b32encode
from typing import Any

import segno
from django import forms
from django.contrib import messages
from django.contrib.auth import authenticate, user_login_failed
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django_otp.plugins.otp_totp.models import TOTPDevice

from casino.staff import activity
from casino.staff.access import StaffRequest, role_required
from casino.staff.models import User
from casino.staff.roles import STAFF


class CodeField(forms.CharField):
    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "one-time-code"})

    def to_python(self, value: Any) -> str:
        return "".join((super().to_python(value) or "").split())  # apps show it as 123 456


class SignInForm(AuthenticationForm):
    code = CodeField(
        required=False, max_length=10, help_text="Only if you use an authenticator app."
    )
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That username, password or code is wrong.",
    }

    def confirm_login_allowed(self, user: Any) -> None:
        super().confirm_login_allowed(user)
        with transaction.atomic():  # so that a code works once
            device = (
                TOTPDevice.objects.select_for_update().filter(user=user, confirmed=True).first()
            )
            passed = device is None or device.verify_token(self.cleaned_data.get("code"))
        if not passed:
            # It counts towards the lock-out, and doesn't say that the password was right.
            user_login_failed.send(
                __name__, credentials={"username": user.username}, request=self.request
            )
            raise self.get_invalid_login_error()


@method_decorator(role_required(*STAFF), name="dispatch")
class ChangePassword(SuccessMessageMixin[PasswordChangeForm], PasswordChangeView):
    template_name = "registration/password.html"
    success_url = reverse_lazy("home")
    success_message = "Your password has been changed."

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        _knows_password(request, request.POST.get("old_password", ""))
        if getattr(request, "axes_locked_out", False):
            return HttpResponse()  # which the lock-out's own page replaces
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: PasswordChangeForm) -> HttpResponse:
        assert isinstance(form.user, User)
        activity.record(form.user, "Changed their own password.")
        return super().form_valid(form)


class SecondFactorForm(forms.Form):
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )
    code = CodeField(label="Code from the app", max_length=10)


@role_required(*STAFF)
@never_cache
@transaction.atomic
def second_factor(request: StaffRequest) -> HttpResponse:
    """Turn it on, or off. Either takes the password and a code."""
    devices = TOTPDevice.objects.select_for_update().filter(user=request.user)
    if request.method == "GET":  # whoever saw an earlier key mustn't hold the next
        devices.filter(confirmed=False).delete()
    device = devices.first() or TOTPDevice.objects.create(user=request.user, confirmed=False)
    form = SecondFactorForm(request.POST or None, label_suffix="")
    if form.is_valid():
        given = form.cleaned_data
        if _knows_password(request, given["password"]) and device.verify_token(given["code"]):
            if turned_on := not device.confirmed:
                devices.filter(pk=device.pk).update(confirmed=True)
            else:
                devices.delete()
            state = "on" if turned_on else "off"
            activity.record(request.user, f"Turned their second factor {state}.")
            messages.success(request, f"Your second factor is {state}.")
            return redirect("password")
        form.add_error(
            None, "That password or code is wrong. Wait for the next code, and try again."
        )
    context: dict[str, object] = {"form": form}
    if not device.confirmed:
        drawing = segno.make(device.config_url).svg_inline(scale=4, title="QR code for the app")
        context |= {"qr": mark_safe(drawing), "secret": b32encode(device.bin_key).decode()}
    return render(request, "registration/second_factor.html", context)


def _knows_password(request: HttpRequest, password: str) -> bool:
    """Through sign-in's own check, so that guesses from an open session count to the lock-out."""
    return bool(authenticate(request, username=request.user.get_username(), password=password))
