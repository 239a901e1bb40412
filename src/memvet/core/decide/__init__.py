"""Deciding: the inbox, the lifecycle, and the one way in which anything is written."""
