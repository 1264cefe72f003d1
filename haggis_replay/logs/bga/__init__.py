"""Logs saved from Board Game Arena."""
