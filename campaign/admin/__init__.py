from campaign.admin import galaxy, ledger, records  # noqa: F401 - they register the models
