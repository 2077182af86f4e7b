"""The tool `github_repo`: its REST client, its actions and the manifests that it reads."""
