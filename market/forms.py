from django import forms
from django.utils.translation import gettext_lazy as _

from core.web.fields import AmountField
from market.models import Side


class OrderForm(forms.Form):
    side = forms.ChoiceField(label=_("Side"), choices=Side, initial=Side.BUY, widget=forms.RadioSelect)
    quantity = AmountField(label=_("Influence"))
    price = AmountField(label=_("Credits a point"))


class TakeoverForm(OrderForm):
    at_once = forms.BooleanField()


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=60)
    mine = forms.BooleanField(required=False)
