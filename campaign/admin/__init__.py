from campaign.admin import galaxy, ledger, records, setup  # noqa: F401 - they register the models
