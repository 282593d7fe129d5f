"""Vertical axes that fit the step and then hold still. They see only views from which the hidden things have gone."""
