from django.urls import include, path

from tables.views.pit import console, corrections, day_forms, floor, limits, slips

_AT_A_TABLE = [
    path("", floor.table_page, name="table"),
    path("open/", day_forms.OpenTable.as_view(), name="open"),
    path("close/", day_forms.CloseTable.as_view(), name="close"),
    path("dealer/", day_forms.ChangeDealer.as_view(), name="dealer"),
    path("tap-in/", day_forms.TapIn.as_view(), name="tap-in"),
    path("shoe/", day_forms.ChangeShoe.as_view(), name="shoe"),
    path("buy-in/", day_forms.BuyIn.as_view(), name="buy-in"),
    path("days/<id:day>/", floor.day_sheet, name="day"),
    path("days/<id:day>/drop/", day_forms.CountDrop.as_view(), name="drop"),
    path("days/<id:day>/recount/", day_forms.Recount.as_view(), name="recount"),
    path("days/<id:day>/void/<id:position>/", day_forms.VoidBuyIn.as_view(), name="void-buy-in"),
    path("slips/new/", slips.RequestSlip.as_view(), name="request-slip"),
    path("slips/<id:number>/", slips.slip, name="slip"),
    path("slips/<id:number>/approve/", slips.ApproveSlip.as_view(), name="approve-slip"),
    path("slips/<id:number>/void/", slips.VoidSlip.as_view(), name="void-slip"),
    path("limits/", limits.postings, name="postings"),
    path("limits/change/", limits.ChangeLimits.as_view(), name="limits"),
    path("sign/", limits.sign, name="table-sign"),
    path("video/", corrections.EnterFromVideo.as_view(), name="video"),
    path("void/<id:position>/", corrections.VoidRound.as_view(), name="void"),
    path("rule/<id:position>/", corrections.RuleOnSeat.as_view(), name="rule"),
    path("adjust/<id:position>/", corrections.AdjustPayout.as_view(), name="adjust"),
    path("restate/<id:position>/", corrections.RestateRound.as_view(), name="restate"),
    path("requests/<id:number>/", corrections.AnswerRequest.as_view(), name="request"),
]
urlpatterns = [
    path("floor/", floor.floor_page, name="floor"),
    path("floor/<table:name>/", include(_AT_A_TABLE)),
    path("deal/", console.choose_table, name="deal"),
    path("deal/<table:name>/", console.console, name="console"),
]
