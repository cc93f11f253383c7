"""The components that judge a pair."""
