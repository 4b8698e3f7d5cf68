"""What people can do with bouts and see of them. Pages, the API and events all call these."""
