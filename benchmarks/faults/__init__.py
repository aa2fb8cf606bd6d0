"""Puts the real `calibtui` process through faults: python -m benchmarks.faults"""
